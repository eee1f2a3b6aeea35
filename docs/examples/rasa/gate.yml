# Two dozen test examples cannot tell a drop from noise, so the limits are plain numbers.
max-drop: 0.05
labels:
  cancel_booking:
    min: 0.8
