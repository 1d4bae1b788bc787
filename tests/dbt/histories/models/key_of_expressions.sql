{{ config(
    materialized='incremental', incremental_strategy='delete+insert',
    unique_key=['id % 2', "coalesce(site, '')"], incremental_predicates=['DBT_INTERNAL_DEST.level > 11'],
) }}
select * from {{ ref('latest') }}
