{{ config(materialized='view', post_hook="insert into audit.log select 'saw ' || count(*) from {{ this }}") }}
select id from {{ ref('latest') }}
