from twisted.application.service import ServiceMaker

mesos = ServiceMaker("Mesos", "mesos.tap", "Host matches of Mesos.", "mesos")
