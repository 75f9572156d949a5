<?xml version="1.0" encoding="UTF-8"?>
<component type="desktop-application">
  <id>local.houghscope.Houghscope</id>
  <name>Houghscope</name>
  <summary>@PROJECT_DESCRIPTION@</summary>
  <developer_name>The Houghscope authors</developer_name>
  <metadata_license>MIT</metadata_license>
  <project_license>MIT</project_license>
  <description>
    <p>
      Houghscope finds lines, segments, circles, ellipses and arcs in photos, videos and camera streams, and shows how.
      The detector runs in OpenCL, on a GPU or a CPU.
    </p>
    <ul>
      <li>Live overlays, with a slider for every threshold and a view of every stage</li>
      <li>An explanation of why a shape was missed, and tuning from marked examples</li>
      <li>Sizes in real units, regions and tracking</li>
      <li>Export as a picture, CSV, JSON Lines, a command line, or a Python or C++ program</li>
    </ul>
  </description>
  <launchable type="desktop-id">houghscope.desktop</launchable>
  <provides>
    <binary>houghscope</binary>
  </provides>
  <content_rating type="oars-1.1"/>
</component>
