-- name: replace
update rerail_data.runs
set result = case when result @? '$.warnings[*]'
                  then jsonb_set(result, '{warnings}', to_jsonb($2::text[])) else result end,
    state = jsonb_set(state, '{warnings}', to_jsonb($2::text[]), create_if_missing => false)
where stage_id = any($1::text[]) and (result @? '$.warnings[*]' or state ? 'warnings');
