{{ config(severity='warn') }}
select * from {{ ref('orders') }}
where city = 'Rome' -- a comment ends it
