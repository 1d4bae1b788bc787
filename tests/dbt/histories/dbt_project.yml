name: histories
profile: histories
vars: {day: 1}
on-run-start:
  - create schema if not exists audit; create table if not exists audit.log (what text)
on-run-end:
  - "insert into audit.log values ('built {{ results | length }}, {{ results | selectattr('status', 'eq', 'warn') | map(attribute='failures') | sum }} warn, in {{ schemas | sort | join(', ') }}')"
