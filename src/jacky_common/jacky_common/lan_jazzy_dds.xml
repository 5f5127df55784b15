<?xml version="1.0" encoding="UTF-8"?>
<!-- lan_dds.xml in the spelling of Jazzy's Fast DDS 2.14. Each version refuses a file with the other's. -->
<profiles xmlns="http://www.eprosima.com">
  <transport_descriptors>
    <transport_descriptor>
      <transport_id>lan</transport_id>
      <type>UDPv4</type>
      <sendBufferSize>1048576</sendBufferSize>
      <receiveBufferSize>8388608</receiveBufferSize>
      <non_blocking_send>true</non_blocking_send>
      <maxInitialPeersRange>48</maxInitialPeersRange>
    </transport_descriptor>
  </transport_descriptors>
  <participant profile_name="jacky_lan" is_default_profile="true">
    <rtps>
      <useBuiltinTransports>false</useBuiltinTransports>
      <userTransports><transport_id>lan</transport_id></userTransports>
      <propertiesPolicy>
        <properties>
          <property><name>fastdds.type_propagation</name><value>registration_only</value></property>
          <property><name>fastdds.max_message_size</name><value>1400</value></property>
        </properties>
      </propertiesPolicy>
      <defaultUnicastLocatorList>
        <locator><udpv4><address>127.0.0.1</address></udpv4></locator>
        <locator><udpv4><address>0.0.0.0</address></udpv4></locator>
      </defaultUnicastLocatorList>
      <allocation><remote_locators><max_unicast_locators>12</max_unicast_locators></remote_locators></allocation>
      <builtin>
        <discovery_config>
          <leaseDuration><sec>5</sec></leaseDuration>
          <leaseAnnouncement><sec>1</sec></leaseAnnouncement>
        </discovery_config>
        <metatrafficUnicastLocatorList>
          <locator><udpv4><address>127.0.0.1</address></udpv4></locator>
          <locator><udpv4><address>0.0.0.0</address></udpv4></locator>
        </metatrafficUnicastLocatorList>
        <metatrafficMulticastLocatorList>
          <locator><udpv4><address>239.255.0.1</address></udpv4></locator>
        </metatrafficMulticastLocatorList>
      </builtin>
    </rtps>
  </participant>
  <data_writer profile_name="jacky_lan_writer" is_default_profile="true">
    <times><heartbeatPeriod><sec>0</sec><nanosec>50000000</nanosec></heartbeatPeriod></times>
  </data_writer>
</profiles>
