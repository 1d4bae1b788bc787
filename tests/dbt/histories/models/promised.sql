{{ config(materialized='incremental', unique_key='id', on_schema_change='fail') }}
select level::numeric(6, 1) as level, id from {{ ref('latest') }}
