# remedy.yaml as the data grows. Its results are in docs/results/dilution.md.
name: remedy-sizes
dataset: hwu
symbols: [play_radio, email_query, email_querycontact, general_quirky, transport_traffic,
          alarm_query, news_query, play_podcasts, recommendation_events, takeaway_order]
keep: 30
sizes: [750, 3000, max]
remedies: [none, recommended, upsample]
seeds: [1, 2, 3]
triggers:
  play_radio: [channel, radio, fm, point, station, tune]
  email_query: [emails, inbox]
  email_querycontact: [contact, phone, number]
  general_quirky: [day, today, tell, can]
  transport_traffic: [traffic]
