-- name: loaded
select path, size, sha256, modified, rows, pattern, options from rerail_data.files
where dataset_id = $1 and replaced_by is null order by load_id, path;

-- name: add
with replaced as (
    update rerail_data.files set replaced_by = $2
    where dataset_id = $1 and replaced_by is null and path = any(case
        when $4 then array(select path from rerail_data.files where dataset_id = $1 and replaced_by is null)
        else array(select value ->> 'path' from jsonb_array_elements($3))
    end)
)
insert into rerail_data.files (load_id, dataset_id, number, path, size, sha256, modified, rows, pattern, options)
select $2, $1, ordinality, path, size, sha256, modified, rows, pattern, options
from jsonb_populate_recordset(null::rerail_data.files, $3) with ordinality;

-- name: touch
update rerail_data.files file set modified = seen.modified, size = seen.size
from jsonb_populate_recordset(null::rerail_data.files, $2) seen
where file.dataset_id = $1 and file.path = seen.path and file.replaced_by is null;

-- name: take_back
with earlier as (
    update rerail_data.files set replaced_by = null where replaced_by = $2
)
update rerail_data.files set replaced_by = $3 where dataset_id = $1 and load_id = $2;
