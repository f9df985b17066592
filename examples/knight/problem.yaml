name: Knight's route
limits:
  time_limit: 1
  memory: 128
