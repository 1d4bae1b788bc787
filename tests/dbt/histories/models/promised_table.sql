{{ config(materialized='table', unlogged=true, sql_header="set time zone 'Asia/Tokyo';") }}
select level::numeric / 3 as third, id, to_char(to_timestamp(0), 'HH24') as hour from {{ ref('latest') }}
