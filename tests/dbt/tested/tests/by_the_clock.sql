{{ config(severity='warn') }}
select * from {{ ref('cities') }} where now() < '2000-01-01'
