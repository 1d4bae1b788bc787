{{ config(
    materialized='incremental',
    grants={'select': ['public']},
    pre_hook="delete from {{ this }} where id = 1" if var('day') > 1 else [],
    post_hook=[
        "with top as (select max(level) as level from {{ this }})
         delete from {{ this }} low using top where low.level < top.level - 25",
        "update {{ this }} set level = thinned.level + 1 from {{ ref('latest') }} where latest.id = thinned.id",
    ],
) }}
select * from {{ ref('latest') }}
