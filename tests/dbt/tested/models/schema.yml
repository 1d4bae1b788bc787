sources:
  - name: web
    config:
      loaded_at_field: seen_at
      freshness: {warn_after: {count: 1, period: hour}, error_after: {count: 2, period: day}}
    tables:
      - name: visits
        columns:
          - name: id
            data_tests: [not_null]
      - name: old_visits
        identifier: visits
        config:
          freshness: {filter: id = 2}
      - name: oldest_visits
        identifier: visits
        config:
          freshness: {filter: id = 3}
      - name: unwatched
        identifier: visits
        config: {freshness: null}

seeds:
  - name: cities
    columns:
      - name: city
        data_tests: [unique]

models:
  - name: paid
    columns:
      - name: amount
        data_tests: [positive]
  - name: orders
    columns:
      - name: id
        data_tests:
          - unique
          - not_null
      - name: city
        data_tests:
          - relationships:
              arguments: {to: ref('cities'), field: city}
          - accepted_values:
              arguments:
                values: [Oslo, Rome, a name that is long enough to take that of the test past the limit]
              config: {error_if: ">1", store_failures: true}
          - unique:
              name: repeated_cities
              config: {fail_calc: "coalesce(sum(n_records), 0)", error_if: ">5"}
      - name: amount
        data_tests:
          - positive: {name: positive_in_oslo, config: {where: "city = 'Oslo'"}}
          - positive: {name: below_both_thresholds, config: {warn_if: ">1", error_if: ">2"}}
    data_tests:
      - positive:
          name: limited
          arguments: {column_name: "-id"}
          config: {severity: warn, limit: 2}

unit_tests:
  - name: applies_the_rate
    model: orders
    overrides: {vars: {rate: 3}}
    given:
      - input: ref('raw_orders')
        rows: [{id: 1, amount: 5}]
    expect:
      rows: [{id: 1, amount: 15}]
  - name: from_csv
    model: orders
    given:
      - {input: ref('raw_orders'), format: csv, fixture: one_order}
    expect:
      format: csv
      rows: |
        id,amount
        1,14
  - name: from_sql
    model: traffic
    given:
      - {input: "source('web', 'visits')", format: sql, rows: select 1 as id}
    expect: {format: sql, rows: "select 1::bigint as visits"}
  - name: takes_only_later_orders
    model: ledger
    overrides: {macros: {is_incremental: true}}
    given:
      - {input: ref('orders'), rows: [{id: 1}, {id: 2}]}
      - {input: this, rows: [{id: 1}]}
    expect:
      rows: [{id: 2}]
