{{ config(materialized='incremental', unique_key='site') }}
select * from {{ ref('latest') }}
