project: finance

sources:
  targets:
    file: data/targets.csv

queries:
  revenue: # its SQL, in queries/revenue.sql, reads shop.sales from the other project
    checks:
      - sql: select city, revenue from revenue where revenue < 0

exports:
  report:
    input: revenue
    file: out/revenue.csv

tracks:
  daily:
    roots: [report] # and everything upstream of it, in either project

stores:
  bonuses: {table_strategy: append}

analyses:
  award_bonuses:
    inputs: [revenue]
    outputs:
      bonuses: select city, round(revenue / 20, 2) as bonus from revenue where revenue >= target

processes:
  month_end: # if a task fails, all that it and its children did is undone
    params:
      bank: {default: closed}
    tasks:
      refresh: {stage: revenue}
      prepare: {process: payroll, after: [refresh]}
      pay: {python: "jobs:pay", after: [prepare]}
  payroll:
    tasks:
      award: {stage: award_bonuses}
      book: {python: "jobs:book", undo: "jobs:unbook", after: [award]}
