project: shop

sources:
  orders: {file: in/*.csv, table_strategy: merge, key: id}
  events: {file: in/*.csv, table_strategy: append}
  stock: {file: stock.csv, table_strategy: append}
  rates: {file: in/*.csv, table_strategy: append}
queries:
  copy: {sql: table events, table_strategy: append, inputs: {events: {load: new}}}
  audit: {sql: table orders, table_strategy: append, inputs: {orders: {load: new}}}
  batches: {sql: select count(*) from events, table_strategy: append, inputs: {events: {load: new}}}
  last: {sql: table events, table_strategy: merge, key: id, inputs: {events: {load: new}}}
  levels: {sql: table stock, table_strategy: append, inputs: {stock: {load: new}}}
  total: {sql: select sum(n) from orders}
  rated: {sql: "select sum(n) from rates", table_strategy: append}
  gate: {sql: "select 1 / param('open')::int from audit limit 1"}
stores:
  alerts: {table_strategy: append}
  flags:
  marks: {table_strategy: append}
  stamps: {table_strategy: append}
analyses:
  stamp: {python: "jobs:stamp", inputs: {events: {load: new}}, outputs: [stamps]}
  high: {outputs: {alerts: select 1 as n, flags: select 1 as n, marks: select 1 as n}}

data_strategies:
  away:
    extracted: {connection: "${FAR}", schema: raw, delete_after_days: 36500}
    processed: {schema: out}
tracks:
  daily: {roots: [orders, events, stock, rates, alerts, marks], exclude: [rated]}
  mirror: {roots: [events, rated], exclude: [batches, last, stamp], data_strategy: away}
