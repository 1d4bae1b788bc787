{{ config(
    materialized='incremental', incremental_strategy='merge', unique_key='id',
    merge_update_columns=['level'], indexes=[{'columns': ['id'], 'unique': true}],
) }}
select * from {{ ref('latest') }}
