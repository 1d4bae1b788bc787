"""A dlt resource as a source's rows. Only the runner imports this, and only this imports dlt."""
