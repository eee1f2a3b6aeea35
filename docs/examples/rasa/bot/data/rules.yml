version: "3.1"
rules:
- rule: Greet back
  steps:
  - intent: greet
  - action: utter_greet
