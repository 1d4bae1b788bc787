{{ config(
    materialized='table',
    post_hook=[
        "delete from {{ this }} where id = 2; update {{ this }} set site = upper(trimmed.site)",
        "insert into audit.log select 'trimmed to ' || count(*) from {{ this }}",
        "grant select on {{ this }} to public",
    ],
) }}
select * from {{ ref('latest') }}
