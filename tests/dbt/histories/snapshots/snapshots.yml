snapshots:
  - name: by_time
    relation: ref('latest')
    config:
      unique_key: id
      strategy: timestamp
      updated_at: taken_at
      dbt_valid_to_current: "timestamp '9999-12-31'"
      snapshot_meta_column_names: {dbt_valid_to: until, dbt_scd_id: version}
  - name: with_deletions
    relation: ref('latest')
    config:
      unique_key: [id]
      strategy: check
      check_cols: all
      hard_deletes: new_record
      snapshot_meta_column_names: {dbt_scd_id: clock_hash, dbt_updated_at: clock, dbt_valid_from: clock_from}
