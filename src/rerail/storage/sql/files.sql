-- name: columns
path, size, sha256, modified, rows, pattern, options, number, length, first_name, arrived, rows_before, inode, is_away

-- name: records
select {columns} from rerail_data.files where dataset_id = $1 and replaced_by is null

-- name: loaded
-- Sorted afterwards: the index that has this order also has every earlier record.
with present as materialized (
    select * from rerail_data.files where dataset_id = $1 and replaced_by is null and superseded_by is null
)
select {columns} from present order by load_id, number;

-- name: standing
{records} order by load_id, number;

-- name: superseded
select path, size, sha256, modified, rows, pattern, options, number, length, first_name, arrived,
       rows_before, inode, true as is_away
from ({records} and superseded_by is not null order by number desc limit $2) it;

-- name: growth
select number, array_agg(array[rows_before, arrived] order by load_id)
from rerail_data.files join rerail_data.loads load on load.id = load_id
where files.dataset_id = $1 and number = any($2::integer[]) and undo_serial is null group by number;

-- name: last_number
select coalesce(max(number), 0) from rerail_data.files where dataset_id = $1;

-- name: add
with arriving as (
    select * from jsonb_populate_recordset(null::rerail_data.files, $3)
), replaced as (
    update rerail_data.files set replaced_by = $2
    where dataset_id = $1 and replaced_by is null and number = any(case
        when $4 then array(select number from rerail_data.files where dataset_id = $1 and replaced_by is null)
        else array(select number from arriving)
    end)
), superseded as (
    update rerail_data.files set superseded_by = $2
    where dataset_id = $1 and replaced_by is null and superseded_by is null and not $4
      and path = any(array(select path from arriving)) and number not in (select number from arriving)
)
insert into rerail_data.files
    (load_id, dataset_id, number, path, size, sha256, modified, rows, pattern, options, length, first_name,
     arrived, rows_before, inode)
select $2, $1, number, path, size, sha256, modified, rows, pattern, options, length, first_name,
       coalesce(arrived, $2), rows_before, inode
from arriving;

-- name: withdraw
update rerail_data.files set replaced_by = $2
where dataset_id = $1 and number = any($3::integer[]) and replaced_by is null;

-- name: touch
-- No undo moves a file back, so its earlier records of this content take its name too.
with seen as (
    select * from jsonb_populate_recordset(null::rerail_data.files, $2)
), overwritten as (
    update rerail_data.files set superseded_by = 0
    where dataset_id = $1 and replaced_by is null and superseded_by is null
      and path = any(array(select path from seen)) and number not in (select number from seen)
)
update rerail_data.files file
set path = seen.path,
    size = seen.size, modified = seen.modified, inode = seen.inode, is_away = seen.is_away,
    superseded_by = null
from seen
where file.dataset_id = $1 and file.number = seen.number and file.sha256 = seen.sha256;

-- name: take_back
with earlier as (
    update rerail_data.files
    set replaced_by = nullif(replaced_by, $2), superseded_by = nullif(superseded_by, $2),
        once_replaced_by = case replaced_by when $2 then once_replaced_by || $2 else once_replaced_by end,
        once_superseded_by = case superseded_by when $2 then once_superseded_by || $2 else once_superseded_by end
    where (replaced_by = $2 or superseded_by = $2) and dataset_id = $1
)
update rerail_data.files set replaced_by = $3 where dataset_id = $1 and load_id = $2;

-- name: bring_back
update rerail_data.files
set replaced_by = case when $2 = any(once_replaced_by) then $2 when load_id <> $2 then replaced_by end,
    superseded_by = case when $2 = any(once_superseded_by) then $2 else superseded_by end,
    once_replaced_by = array_remove(once_replaced_by, $2), once_superseded_by = array_remove(once_superseded_by, $2)
where dataset_id = $1 and (load_id = $2 or $2 = any(once_replaced_by || once_superseded_by));

-- name: first_load
select min(load_id) from rerail_data.files where dataset_id = $1 and number = any($2::integer[]);

-- name: expiries
select from rerail_data.loads where dataset_id = $1 and write = 'delete' and step_id is null and id > (
    select min(load_id) from rerail_data.files where dataset_id = $1 and replaced_by is null
) limit 1;

-- name: unnumbered_loads
select load_id, array_agg(number) from rerail_data.files
where dataset_id = $1 and length is null and rows > 0 group by load_id;

-- name: repeats
select number, array_agg(distinct other) from rerail_data.repeats, unnest(repeated) other
where dataset_id = $1 and number = any($2::integer[]) group by number;

-- name: were_dropped_since
select exists (
    select from rerail_data.loads load join rerail_data.loads later using (dataset_id)
    where load.id = $1 and later.id > $1 and later.undo_serial is null
      and later.is_whole and later.write <> 'delete'
);
