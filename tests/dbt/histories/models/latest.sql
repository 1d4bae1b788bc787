{{ config(materialized='table', event_time='taken_at') }}
select id, site, level, taken_at from {{ ref('readings') }} where day = {{ var('day') }}
