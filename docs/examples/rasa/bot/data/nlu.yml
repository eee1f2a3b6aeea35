# A bike hire shop. The examples are synthetic: model-written and model-labelled.
version: "3.1"

nlu:
- intent: book_bike
  examples: |
    - I'd like to hire a bike
    - book an [e-bike](bike) for [Friday](day)
    - can I get an [electric bike]{"entity": "bike", "value": "e-bike"} [tomorrow](day)
    - reserve a [tandem](bike) please
    - we need two bikes on [Sunday](day)
    - do you have a [cargo bike](bike) free [today](day)
    - put me down for a bike on [Monday](day)
    - I want to rent a [road bike](bike)
    # From last week's chats
    - one [tandem](bike) for [Saturday](day)
    - cancel the [e-bike](bike) for [Friday](day)
    - please cancel my bike for [tomorrow](day)
    - hold a bike for me
    - I want to cancel the [tandem](bike)

- intent: cancel_booking
  examples: |
    - cancel my booking
    - I need to cancel
    - please cancel the reservation
    - call off my hire on [Sunday](day)
    - we can't come, cancel it
    - how do I cancel a booking
    - cancel everything for [Monday](day)
    - drop my reservation

- intent: opening_hours
  examples: |
    - when do you open
    - are you open on [Sunday](day)
    - what time do you close [today](day)
    - opening hours please
    - how late can I come by
    - is the shop open [tomorrow](day)

- intent: greet
  examples: |
    - hi
    - hello
    - good morning
    - hey there
    - hello, anyone around?

- synonym: e-bike
  examples: |
    - electric bike
    - pedelec
