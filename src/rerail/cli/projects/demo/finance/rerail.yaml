project: finance

sources:
  targets:
    file: data/targets.csv

# queries/revenue.sql is a query too. It reads shop.sales, from the other project.

exports:
  report:
    input: revenue
    file: out/revenue.csv

tracks:
  daily:
    roots: [report] # and everything upstream of it, in either project
