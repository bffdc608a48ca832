# What the shop is deployed with.
payments:
  attempts: 3 # then the order fails
warehouse:
  attempts: 3
