{% snapshot legacy %}
{{ config(
    target_schema='archive', unique_key='id % 4', strategy='check', check_cols=['site'],
    updated_at='taken_at', invalidate_hard_deletes=true,
) }}
select * {% if var('day') > 1 %}, level * 2 as doubled {% endif %} from {{ ref('latest') }}
{% endsnapshot %}
