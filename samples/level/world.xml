<?xml version="1.0" encoding="UTF-8"?>
<world num_rooms="5" textures="textures">
  <room id="0" file="Room0.ase"><property name="title" value="Study"/></room>
  <room id="1" file="Room1.ase"><property name="title" value="Kitchen"/></room>
  <room id="2" file="Room2.ase"><property name="title" value="Garden room"/></room>
  <room id="3" file="Room3.ase"><property name="title" value="Lounge"/></room>
  <room id="4" file="Room4.ase"><property name="title" value="Bedroom"/></room>

  <doors room="0"><door to="1"/><door to="3"/><door to="4"/></doors>
  <doors room="1"><door to="0"/><door to="2"/><door to="3"/></doors>
  <doors room="2"><door to="1"/><door to="3"/></doors>
  <doors room="3"><door to="0"/><door to="1"/><door to="2"/><door to="4"/></doors>
  <doors room="4"><door to="0"/><door to="3"/></doors>
</world>
