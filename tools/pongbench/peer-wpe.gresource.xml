<?xml version="1.0" encoding="UTF-8"?>
<gresources>
  <gresource prefix="/gst-pong/bench">
    <file>peer-wpe.js</file>
  </gresource>
</gresources>
