<?xml version="1.0"?>
<!-- Gives a small input several map tasks and several spills, and keeps drivers from waiting. -->
<configuration>
  <property><name>mapreduce.input.fileinputformat.split.maxsize</name><value>2000000</value></property>
  <property><name>mapreduce.task.io.sort.mb</name><value>1</value></property>
  <property><name>mapreduce.client.completion.pollinterval</name><value>50</value></property>
  <property><name>mapreduce.client.progressmonitor.pollinterval</name><value>50</value></property>
</configuration>
