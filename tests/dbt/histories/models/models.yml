models:
  - name: promised
    config: {contract: {enforced: true}}
    columns:
      - {name: id, data_type: integer, constraints: [{type: primary_key}]}
      - name: level
        data_type: numeric(6, 1)
        constraints: [{type: check, expression: level > 0}]
  - name: promised_table
    config: {contract: {enforced: true}}
    columns:
      - {name: id, data_type: integer, constraints: [{type: not_null}]}
      - {name: hour, data_type: text}
      - {name: third, data_type: "numeric(5, 2)"}
  - name: latest
    columns:
      - {name: site, data_tests: [not_null: {config: {severity: warn}}]}
