{{ config(
    materialized='incremental',
    grants={'select': ['public']},
    pre_hook="delete from {{ this }} where id = 1" if var('day') > 1 else [],
    post_hook=[
        "delete from {{ this }} old where old.level < (select max(level) - 25 from {{ this }})",
        "update {{ this }} set level = thinned.level + 1 from {{ ref('latest') }} where latest.id = thinned.id",
    ],
) }}
select * from {{ ref('latest') }}
