version: "3.1"
intents:
- book_bike
- cancel_booking
- opening_hours
- greet
entities:
- bike
- day
responses:
  utter_greet:
  - text: Hello! Would you like a bike?
