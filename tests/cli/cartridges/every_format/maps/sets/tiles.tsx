<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.10" name="chão" tilewidth="8" tileheight="8" tilecount="2" columns="2">
 <image source="../../tiles.png"/>
 <tile id="0">
  <properties>
   <property name="note">relva
verde</property>
  </properties>
 </tile>
</tileset>
