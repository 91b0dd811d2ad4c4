<?xml version="1.0" encoding="UTF-8"?>
<mime-info xmlns="http://www.freedesktop.org/standards/shared-mime-info">
  <mime-type type="application/x-sense-workbench">
    <comment>Sense Workbench project</comment>
    <sub-class-of type="application/vnd.sqlite3"/>
    <icon name="sense-workbench"/>
    <glob pattern="*.wbp"/>
  </mime-type>
</mime-info>
