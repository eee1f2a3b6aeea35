# The intent grid of "When More Data Hurts" (Stengel-Eskin et al. 2022), with its triggers. The paper
# fine-tunes BERT-base; this trains `tiny`.
name: more-data-hurts
dataset: hwu
symbols: [play_radio, email_query, email_querycontact, general_quirky, transport_traffic]
keep: 30
sizes: [750, 1500, 3000, 7500, 15000, max]
remedies: [none, upsample, upsample-adaptive, dro, no-dilution]
seeds: [1, 2, 3]
triggers:
  play_radio: [channel, radio, fm, point, station, tune]
  email_query: [emails, inbox]
  email_querycontact: [contact, phone, number]
  general_quirky: [day, today, tell, can]
  transport_traffic: [traffic]
