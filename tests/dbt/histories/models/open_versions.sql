{{ config(materialized='table') }}
select id, level, dbt_is_deleted from {{ ref('with_deletions') }} where dbt_valid_to is null
union all
select id, level, 'legacy' from {{ ref('legacy') }} where dbt_valid_to is null
