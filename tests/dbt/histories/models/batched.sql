{{ config(
    materialized='incremental', incremental_strategy='microbatch', unique_key='id',
    event_time='taken_at', begin='2024-06-01', batch_size='year', lookback=20 if var('day') == 3 else 0,
) }}
select *, '{{ model.batch.id if model.batch }}' as batch from {{ ref('latest') }}
