version: "3.1"

nlu:
- intent: book_bike
  examples: |
    - could I hire a [tandem](bike)
    - a bike for [Tuesday](day) please
    - I need an [e-bike](bike) on [Saturday](day)
    - rent me a [cargo bike](bike)
    - any bikes free [tomorrow](day)
    - book two bikes for us
    - save a [road bike](bike) for me
    - I'd like to reserve a bike

- intent: cancel_booking
  examples: |
    - cancel my [tandem](bike)
    - cancel the bike for [Sunday](day)
    - I have to cancel my [e-bike](bike)
    - please cancel the [cargo bike](bike) for [Monday](day)
    - can you cancel my bike
    - cancel that reservation
    - I'd like to cancel
    - call off the booking

- intent: opening_hours
  examples: |
    - when do you close
    - are you open [today](day)
    - what are your hours on [Saturday](day)
    - how early do you open
    - till when can I bring it back

- intent: greet
  examples: |
    - hiya
    - good afternoon
    - hello there
