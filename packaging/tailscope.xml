<?xml version="1.0" encoding="UTF-8"?>
<mime-info xmlns="http://www.freedesktop.org/standards/shared-mime-info">
  <mime-type type="application/x-tailscope">
    <comment>Tailscope workspace</comment>
    <sub-class-of type="application/vnd.sqlite3"/>
    <icon name="tailscope"/>
    <glob pattern="*.tailscope"/>
    <magic priority="70">
      <match type="string" offset="68" value="TSCP"/>
    </magic>
  </mime-type>
</mime-info>
