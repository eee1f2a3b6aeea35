# remedy.yaml on frozen MiniLM. Its results are in docs/results/dilution.md.
name: remedy-minilm
dataset: hwu
symbols: [play_radio, email_query, email_querycontact, general_quirky, transport_traffic,
          alarm_query, news_query, play_podcasts, recommendation_events, takeaway_order]
encoder: sentence-transformers/all-MiniLM-L6-v2
tune: frozen
keep: 30
remedies: [none, recommended, upsample, upsample-adaptive, dro, no-dilution]
seeds: [1, 2, 3]
triggers:
  play_radio: [channel, radio, fm, point, station, tune]
  email_query: [emails, inbox]
  email_querycontact: [contact, phone, number]
  general_quirky: [day, today, tell, can]
  transport_traffic: [traffic]
