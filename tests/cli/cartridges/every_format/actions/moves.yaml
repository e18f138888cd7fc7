# Um pontapé
CHUTE_AÉREO:
  wrap: terminate
  windows:
    - property: IMPACT
      phases: 1-2
      box: [8, -32, 28, 14]
