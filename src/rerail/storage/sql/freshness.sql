-- name: of_tables
select dataset.id, definition_id, (
    select max(ended_at)
    from jsonb_array_elements_text(tables.value) writer, unnest('{t,f}'::boolean[]) has_changed, lateral (
        select ended_at from rerail_data.runs
        where stage_id = writer and scope = '' and changed = has_changed and undone_by is null
          and result is not null and not is_held
        order by serial desc limit 1
    ) latest
) as refreshed_at, (
    select ended_at from rerail_data.runs where step_id = (
        select step_id from rerail_data.loads
        where dataset_id = dataset.id and changed and id <= published_position and step_id is not null
        order by id desc limit 1
    )
) as changed_at, coalesce((
    select jsonb_array_length(state -> 'warnings') from rerail_data.runs where step_id = (
        select step_id from rerail_data.loads
        where dataset_id = dataset.id and stage_id = definition_id and undo_serial is null
        order by id desc limit 1
    )
), 0) as warnings
from jsonb_each($1) tables
join rerail_data.datasets dataset on (definition_id, kind, scope) = (tables.key, 'table', '');
