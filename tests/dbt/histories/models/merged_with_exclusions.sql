{{ config(
    materialized='incremental', incremental_strategy='merge', unique_key=['id', 'half'],
    merge_exclude_columns=['TAKEN_AT'], incremental_predicates=['DBT_INTERNAL_DEST.level <> 30'],
) }}
select *, id / 2 as half from {{ ref('latest') }}
