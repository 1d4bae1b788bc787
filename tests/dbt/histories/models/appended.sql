{{ config(materialized='incremental', post_hook=["analyze {{ this }}", after_commit("vacuum {{ this }}")]) }}
select * from {{ ref('latest') }}
{% if is_incremental() %} where taken_at > (select max(taken_at) from {{ this }}) {% endif %}
