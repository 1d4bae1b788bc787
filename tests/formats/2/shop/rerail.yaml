project: shop

sources:
  orders:
    file: in/*.csv
    table_strategy: merge
    key: id
    checks: [{sql: select * from orders where n < 0}]
queries:
  totals:
    sql: select city, sum(n) as n from orders group by 1
    inputs: {orders: {load: changed, by: city}}
  large: {sql: select id from orders order by id}
stores:
  alerts: {table_strategy: append}
analyses:
  high: {inputs: {orders: {load: new}}, outputs: {alerts: select id from orders where n > 1}}
exports:
  report: {input: large, file: out/ids.csv}
data_strategies:
  apart: {extracted: {schema: raw, delete_after_days: 36500}}
tracks:
  daily: {roots: [orders], exclude: [high], schedule: {at: 2999-01-01T06:00}}
  mirror: {roots: [orders], exclude: [totals, large, high], data_strategy: apart}
processes:
  screening: {tasks: {high: {stage: high}}}
  closing:
    params: {day: {required: true}}
    tasks:
      daily: {track: daily}
      mirror: {track: mirror}
      screen: {process: screening, after: daily}
      book: {python: "jobs:book", undo: "jobs:unbook", after: screen, when: select true}
