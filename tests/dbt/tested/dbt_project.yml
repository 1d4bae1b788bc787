name: analytics
profile: analytics
vars: {rate: 2}
