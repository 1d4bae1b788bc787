histories:
  target: dev
  outputs:
    dev: {schema: marts}
