# The recommended remedy beside the paper's. Its results are in docs/results/dilution.md. It was developed on
# the first five intents; the other five have their suggested triggers.
name: remedy
dataset: hwu
symbols: [play_radio, email_query, email_querycontact, general_quirky, transport_traffic,
          alarm_query, news_query, play_podcasts, recommendation_events, takeaway_order]
keep: 30
remedies: [none, recommended, upsample, upsample-adaptive, dro, no-dilution]
seeds: [1, 2, 3]
triggers:
  play_radio: [channel, radio, fm, point, station, tune]
  email_query: [emails, inbox]
  email_querycontact: [contact, phone, number]
  general_quirky: [day, today, tell, can]
  transport_traffic: [traffic]
