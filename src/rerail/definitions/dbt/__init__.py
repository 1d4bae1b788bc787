"""A dbt project as stages and a track. dbt itself runs in a child process."""
