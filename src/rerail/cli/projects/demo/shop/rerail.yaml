project: shop

sources:
  orders:
    file: data/orders/*.csv
    table_strategy: merge # each run loads only the new files, and updates by key
    key: [id]
  products:
    file: data/products.csv

queries:
  sales: # its SQL is in queries/sales.sql
    shared: true # other projects may read it as shop.sales
