{{ config(materialized='incremental', unique_key='id', on_schema_change='append_new_columns') }}
select
    id,
    site::varchar({{ 5 * var('day') }}) as site,
    {% if var('day') == 1 %} level {% else %} level + 0.5 as level {% endif %},
    {% if var('day') > 1 %} id * 100 as gained, {% endif %}
    {% if var('day') != 2 %} id * 7 as lost, {% endif %}
    taken_at
from {{ ref('latest') }}
