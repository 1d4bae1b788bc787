{{ config(materialized='table') }}
select id, city, amount * {{ var('rate') }} as amount from {{ ref('raw_orders') }}
