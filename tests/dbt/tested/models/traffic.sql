{{ config(materialized='table') }}
select count(*) as visits from {{ source('web', 'visits') }}
