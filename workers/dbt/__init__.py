"""Steps of dbt projects: dbt renders, and Rerail writes."""
