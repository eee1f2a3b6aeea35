# The part of more-data-hurts.yaml whose results are in docs/results/dilution.md.
name: dilution
dataset: hwu
symbols: [play_radio, email_query, email_querycontact, general_quirky, transport_traffic]
keep: 30
sizes: [750, 3000, max]
remedies: [none, upsample, dro, no-dilution]
seeds: [1, 2, 3]
triggers:
  play_radio: [channel, radio, fm, point, station, tune]
  email_query: [emails, inbox]
  email_querycontact: [contact, phone, number]
  general_quirky: [day, today, tell, can]
  transport_traffic: [traffic]
